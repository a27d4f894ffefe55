import os

if os.environ.get("TASKS"):
    from celery import shared_task
else:

    def shared_task(function):
        return function


@shared_task
def tidy(days: int) -> None: ...


tidy.delay(1)
tidy.dealy(1)  # E
