from . import book as book, shelf as shelf
