from typing import assert_type

from celery import Task, chain, shared_task
from celery.app import app_or_default
from celery.result import AsyncResult


class Careful(Task):
    def note(self) -> int:
        return 1


@shared_task(bind=True, base=Careful, max_retries=3)
def send(self, address: str, urgent: bool = False) -> bool:
    assert_type(self.note(), int)
    if self.request.retries:
        raise self.retry(countdown=1)
    return urgent


assert_type(send("a"), bool)
assert_type(send.delay("a", urgent=True), AsyncResult)
print(chain(send.s("a") | send.si("b"))(), send.apply(("a",)).get(), send.note(), send.max_retries)
print(app_or_default().conf)
send.delay(1)  # E
send.delay("a", urgnt=True)  # E
print(send.s(), send.s(True), send.s(urgent=True))
send.s(urgnt=True)  # E
send.s("a", True, 3)  # E
send.si(1)  # E
