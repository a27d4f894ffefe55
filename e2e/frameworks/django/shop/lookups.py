from datetime import date

from django.db.models import Case, F, Prefetch, When

from shop.models import Bargain, Book, Product, Review, Tag


def compare(product: Product, book: Book, bargain: Bargain, tag: Tag, either: int | list[int]) -> None:
    Review.objects.filter(product=product, score="3", product__made__gte=date.today(), product__made__year=2020)
    Review.objects.filter(product=book).filter(product=bargain).filter(score__in=[1], author__isnull=True)
    Review.objects.filter(score=either, score__in=either, score__gt=F("id"), product__data=[1])
    Review.objects.filter(product=tag)  # E
    Review.objects.filter(score=[1])  # E
    Review.objects.filter(score__in=1)  # E
    Review.objects.filter(author__isnull="yes")  # E
    Product.objects.filter(made__gte=2020)  # E
    Review.objects.get_or_create(product=tag)  # E


def change() -> None:
    Review.objects.update(score=F("score") + 1, author=None)
    Review.objects.update(score=Review.objects.values("score")[:1])
    Review.objects.update(score=[1])  # E
    Review.objects.annotate(good=Case(When(score__gt=3, then=1), default=0))
    Review.objects.annotate(good=Case(When(scor__gt=3, then=1), default=0))  # E


def fetch() -> None:
    Review.objects.select_related("product__owner", "author")
    Review.objects.select_related("score")  # E
    Product.objects.prefetch_related("reviews__author", "tagging_set", "notes", Prefetch("tags", to_attr="few"), "few")
    Product.objects.prefetch_related("review")  # E
