INSTALLED_APPS = ["django.contrib.auth", "django.contrib.admin", "rest_framework.authtoken", "people.apps.PeopleConfig", "shop"]
AUTH_USER_MODEL = "folk.Member"
PAGE_SIZE = 20
LIMITS = {"day": 3}
