class Node:
    parent = None

    def __init__(self, *children):
        self.children = []
        for child in children:
            self.add(child)

    def add(self, child):
        child.parent = self
        self.children.append(child)

    def root(self):
        node = self
        while node.parent is not None:
            node = node.parent
        return node

    def accept(self, visitor):
        return getattr(visitor, "visit_" + type(self).__name__)(self)


class Sum(Node):
    pass


class Number(Node):
    def __init__(self, token):
        super().__init__()
        self.text = token.text


class Printer:
    def visit_Sum(self, node):
        return " + ".join(child.accept(self) for child in node.children)

    def visit_Number(self, node):
        return node.text.strip()
