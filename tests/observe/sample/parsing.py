import tree


class Token:
    def __init__(self, text):
        self.text = text


class Parser:
    def __init__(self, source):
        self.tokens = []
        self.listeners = []
        for word in source.split():
            self.tokens.append(Token(word))

    def parse(self):
        left = self.number(self.tokens.pop(0))
        while self.tokens:
            self.tokens.pop(0)
            left = tree.Sum(left, self.parse())
        for listener in self.listeners:
            listener(left)
        return left

    def number(self, token):
        return tree.Number(token)


def unused(parser, options):
    parser.parse().root()
    return options.get("depth"), parser.tokens[0].text
