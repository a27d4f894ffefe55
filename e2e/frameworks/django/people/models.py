from django.contrib.auth.models import AbstractUser
from django.db import models


class Member(AbstractUser):
    karma = models.PositiveIntegerField(default=0)
    friends = models.ManyToManyField("self")
