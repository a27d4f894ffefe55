import library.book


class Shelf:
    def __init__(self) -> None:
        self.books = [library.book.Book()]
