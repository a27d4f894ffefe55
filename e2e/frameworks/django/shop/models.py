import uuid
from typing import Self

from django.conf import settings
from django.contrib.contenttypes.fields import GenericForeignKey, GenericRelation
from django.contrib.contenttypes.models import ContentType
from django.db import models
from django.utils.translation import gettext_lazy as _


class Rank(models.IntegerChoices):
    LOW = 1, _("Low")
    HIGH = 2


class Owned(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="%(class)s_items")
    parent = models.ForeignKey("self", null=True, on_delete=models.CASCADE)
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.id} of {self.owner_id}"


class ProductQuerySet(models.QuerySet):
    def cheap(self) -> "ProductQuerySet":
        return self.filter(price__lt=5)

    def rated(self):
        return self.annotate(stars=models.Avg("review__score"))

    def total(self) -> int:
        return 0


class ProductManager(models.Manager.from_queryset(ProductQuerySet)):
    def featured(self):
        return self.cheap().order_by("-made")


class Note(models.Model):
    kind = models.ForeignKey(ContentType, on_delete=models.CASCADE)
    key = models.IntegerField()
    subject = GenericForeignKey("kind", "key")


class Product(Owned):
    code = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(_("name"), max_length=20)
    price = models.DecimalField(max_digits=6, decimal_places=2)
    rank = models.SmallIntegerField(choices=Rank.choices, null=True)
    data = models.JSONField(default=dict)
    photo = models.ImageField(null=True)
    lead_time = models.DurationField()
    tags = models.ManyToManyField("Tag", through="Tagging", related_name="products")
    notes = GenericRelation(Note)

    objects = ProductManager()

    class Meta(Owned.Meta):
        ordering = ["-name"]

    @classmethod
    def newest(cls) -> Self:
        return cls.objects.latest("made")

    @property
    def label(self) -> str:
        return self.name

    @label.setter
    def label(self, text: str) -> None:
        self.name = text


class Book(Product):
    pages = models.IntegerField()


class Bargain(Product):
    class Meta:
        proxy = True


class LiveQuerySet(models.QuerySet["Tag"]):
    def popular(self) -> Self:
        return self.filter(text__startswith="a")


class LiveManager(models.Manager["Tag"]):
    def get_queryset(self):
        return LiveQuerySet(self.model, using=self._db)


class ReviewManager(models.Manager):
    def best(self):
        return self.order_by("-score").first()

    def recent(self) -> models.QuerySet:
        return super().get_queryset().order_by("-id")

    def tags(self) -> models.QuerySet:
        return Tag.live.all()


class Tag(models.Model):
    text = models.SlugField()
    live = LiveManager()


class Tagging(models.Model):
    product = models.ForeignKey(Product, on_delete=models.CASCADE)
    tag = models.ForeignKey(Tag, on_delete=models.CASCADE, related_name="+")


class Review(models.Model):
    product = models.ForeignKey("shop.product", models.CASCADE, related_name="reviews", related_query_name="review")
    author = models.OneToOneField("folk.Member", null=True, on_delete=models.SET_NULL, related_name="verdict")
    score = models.FloatField()
    words: str = models.TextField()
    objects = ReviewManager()
