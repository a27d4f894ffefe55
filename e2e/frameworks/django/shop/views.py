from django.contrib import admin
from django.core.exceptions import ValidationError
from django.views.generic import ListView
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.response import Response


class Owned:
    def get_queryset(self):
        print(self.reqest)  # E
        return super().get_queryset().filter(owner=self.request.user)


class Products(Owned, ListView): ...


class PublishedMixin:
    def dispatch(self, request, *args, **kwargs):
        return super().dispatch(request, *args, **self.kwargs)


class Unmixed:
    def user(self):
        return self.request.user  # E


class Reviews(viewsets.ModelViewSet):
    @action(detail=True)
    def like(self, request, pk=None):
        return Response(self.request.data["id"], headers={"scope": self.request.auth.scope})

    print(like.mapping)


class ProductAdmin(admin.ModelAdmin):
    def label(self, product):
        return admin.helpers.ACTION_CHECKBOX_NAME

    label.short_description = "Label"
    label.short_descrption = "Label"  # E


def messages_of(error: ValidationError) -> list[int]:
    print(error.message_dict["name"])
    return error.messages  # E
