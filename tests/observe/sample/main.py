from parsing import Parser
from tree import Printer

seen = {}


def remember(node):
    seen.setdefault(len(node.children), []).append(node.root())


def run(parser):
    parser.listeners.append(remember)
    return parser.parse().accept(Printer())


run(Parser("1 + 2"))
