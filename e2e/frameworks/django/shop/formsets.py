from django import forms
from django.forms.models import BaseInlineFormSet


class Lines(BaseInlineFormSet):
    def room(self):
        print(self.max_num - self.extra, self.can_delete, self.form, self.fk)
        print(self.extras)  # E


class Plain(forms.BaseFormSet):
    def natural_key(self):
        return (self.min_num,)

    natural_key.dependencies = ["shop.line"]
