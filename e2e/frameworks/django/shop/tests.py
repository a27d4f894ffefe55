from typing import assert_type

from django.contrib.auth.admin import UserAdmin
from django.core import mail
from django.core.mail import backends
from django.http import HttpRequest
from django.test import Client, TestCase
from django.utils import timezone
from rest_framework import serializers
from rest_framework.test import APITestCase

from shop.models import Tag

BACKEND = "django.core.mail.backends.locmem.EmailBackend"


class Browser(Client):
    def visits(self) -> int:
        return 0


class BrowserTest(TestCase):
    client_class = Browser

    def test_mail(self, request: HttpRequest, tag: Tag) -> None:
        assert_type(self.client.visits(), int)
        assert_type(tag.delete(), tuple[int, dict[str, int]])
        mail.outbox = []
        print(mail.outbox[0].subject, timezone.timedelta(days=1), request.FILES["photo"].read())
        print(backends.locmem.EmailBackend)
        print(backends.filebased.EmailBackend)  # E
        print(mail.inbox)  # E


class ApiTest(APITestCase):
    def test_login(self) -> None:
        self.client.force_authenticate(None)
        self.client.force_authenticat(None)  # E


class Echo(serializers.Serializer):
    def first(self) -> object:
        return self.initial_data["first"]


class MemberAdmin(UserAdmin):
    list_display = UserAdmin.list_display + ("verdict",)

    def get_readonly_fields(self, request, obj=None):
        return super().get_readonly_fields(request, obj) + ("email",)
