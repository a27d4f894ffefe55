from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, assert_type
from uuid import UUID

from django import forms
from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Count, Exists, F, Prefetch, Q, QuerySet, Sum
from django.db.models.fields.files import ImageFieldFile
from django.http import HttpRequest
from django.shortcuts import get_list_or_404, get_object_or_404
from rest_framework import serializers

from people.models import Member
from shop.models import Bargain, Book, Note, Product, Rank, Review, Tag

User = get_user_model()


def fields(product: Product, book: Book, review: Review) -> None:
    assert_type(product.pk, UUID)
    assert_type(product.rank, int | None)
    assert_type(product.photo, ImageFieldFile)
    assert_type(product.lead_time, timedelta)
    assert_type(product.made, datetime)
    assert_type(product.get_rank_display(), str)
    assert_type(product.get_next_by_made(), Product)
    assert_type(review.product_id, UUID)
    assert_type(review.author_id, int | None)
    assert_type(review.words, str)
    assert_type(book.pk, UUID)
    assert_type(book.product_ptr, Product)
    product.price = F("price") + 1
    product.rank = Rank.HIGH
    print(product.rank + 1)
    product.name = None  # E
    product.made = [2024]  # E
    print(review.idd)  # E
    product.save(update_fields=["name", "prise"])  # E


def relations(product: Product, member: Member, tag: Tag, group: Group) -> None:
    assert_type(product.owner, Member)
    assert_type(product.parent, Product | None)
    assert_type(product.book, Book)
    assert_type(product.reviews.get(), Review)
    assert_type(product.notes.first(), Note | None)
    assert_type(member.product_items.cheap().get(), Product)
    assert_type(member.verdict.score, float)
    assert_type(member.friends.get(), Member)
    assert_type(member.groups.get().name, str)
    assert_type(member.auth_token.key, str)
    assert_type(group.user_set.get(), Member)
    assert_type(tag.products.get(), Product)
    product.tags.add(tag, 3, through_defaults={})
    print(Product.tags.through.objects.count(), product.tagging_set.count())
    tag.tagging_set.all()  # E
    product.reviews.add(tag)  # E
    product.tags = [tag]  # E
    product.reviews = []  # E
    Product.objects.create(tags=[tag])  # E
    print(Product._meta.get_field("name").max_length, Product._meta.get_field("owner").path_infos)
    product.reviews.filter(scor=1)  # E


def managers() -> None:
    assert_type(Product.objects.cheap().first(), Product | None)
    assert_type(Product.objects.filter().cheap().total(), int)
    assert_type(Book.objects.cheap().get(), Book)
    assert_type(Bargain.objects.get(), Bargain)
    assert_type(Product._default_manager.cheap().get(), Product)
    assert_type(Tag.live.all().popular().get(), Tag)
    assert_type(Review.objects.bulk_create([]), list[Review])
    assert_type(Review.objects.update_or_create(score=1, defaults={"words": ""}), tuple[Review, bool])
    assert_type(Review.objects.aggregate(Sum("score")), dict[str, Any])
    assert_type(get_object_or_404(Product.objects.cheap(), name="a"), Product)
    assert_type(get_list_or_404(Review), list[Review])
    assert_type(apps.get_model("shop", "Review").objects.get(), Review)
    assert_type(Product.objects.featured().get(), Product)
    assert_type(Review.objects.best(), Review | None)
    assert_type(Review.objects.recent().get(), Review)
    assert_type(Review.objects.tags().get(), Tag)
    Tag.objects.all()  # E
    Product.objects.delete()  # E
    Product.objects.all().featured()  # E


def lookups(products: QuerySet[Product], extra: dict[str, str]) -> None:
    products.filter(review__score__gte=F("rank"), data__any__key=1, made__date__year__in=[1], owner_id=1, stars__gt=2)
    products.filter(owner__groups__name="a", parent__parent__pk=1, tags__isnull=True, book__pages=1, notes__key=1)
    products.order_by("?", "-owner__karma").select_related("owner").only("name")
    products.prefetch_related(Prefetch("reviews", to_attr="fetched"))[0].fetched
    Product(label="a", owner_id=1, **extra)
    Note(subject=products[0])
    products.filter(reviews__score=1)  # E
    products.filter(~Q(nme="a") | Q(name="b"))  # E
    products.filter(name__year=1)  # E
    products.order_by("-prce")  # E
    products.update(prise=1)  # E
    products.annotate(count=Count("tagz"))  # E
    Review.objects.get_or_create(score=1, defaults={"word": ""})  # E
    get_object_or_404(Review, scor=1)  # E


def rows() -> None:
    assert_type(Review.objects.values_list("product__price", "product").get(), tuple[Decimal, UUID])
    assert_type(Review.objects.values_list("author__karma", flat=True)[0], int | None)
    assert_type(Review.objects.values("score").annotate(n=Count("id")).order_by("n").get(), dict[str, Any])
    product = Product.objects.annotate(Count("tags"), seen=Exists(Review.objects.all())).cheap().get(tags__count=1)
    assert_type(product, Product)
    assert_type(product.seen, bool)
    assert_type(product.tags__count, int)
    print(product.unseen)  # E
    row = Review.objects.values_list("score", "id", named=True).get()
    assert_type(row.score, float)
    assert_type(row[1], int)
    print(row.words)  # E
    Review.objects.values_list("score", "id", flat=True)  # E


def choices() -> None:
    assert_type(Rank.LOW.value, int)
    assert_type(Rank.LOW.label, str)
    assert_type(Rank.choices, list[tuple[int, str]])
    assert_type(Rank.labels, list[str])


def configuration(request: HttpRequest, user: User) -> None:
    assert_type(settings.PAGE_SIZE, int)
    assert_type(settings.LIMITS["day"], int)
    assert_type(settings.BANNER, str)
    assert_type(user.karma, int)
    assert_type(User.objects.create_superuser("a"), Member)
    with transaction.atomic():
        Review.objects.create(author=request.user, score=request.user.karma)
    print(settings.PAGE_SISE)  # E


class ReviewForm(forms.ModelForm):
    class Meta:
        model = Review
        fields = ["score"]

    def clean(self):
        self.fields["product"].queryset = Product.objects.all()
        return super().clean()["score"]

    def save(self, commit=True):
        return assert_type(super().save(commit), Review)


class ReviewSerializer(serializers.ModelSerializer):
    label = serializers.CharField()

    class Meta:
        model = Review
        fields = "__all__"


def forms_and_serializers() -> None:
    assert_type(ReviewForm().save(commit=False), Review)
    assert_type(ReviewForm().instance, Review)
    assert_type(ReviewSerializer(data={}).save(score=1), Review)
    print(ReviewSerializer(Review.objects.all(), many=True).data[0])


def left_open(request: HttpRequest) -> None:
    print(request.resolver_match and request.resolver_match.view_name, request.set_by_middleware)
    try:
        print(settings.OPTIONAL)
    except AttributeError:
        Review.objects.create(words="", score="1.5")
