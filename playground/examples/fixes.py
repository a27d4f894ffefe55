# Press Ctrl-. or "Fix" with the cursor on Counter, on os, or on the name of a function.
# Then switch on Strict, which asks for the type of every parameter.
import os


def word_counts(text: str):
    return Counter(text.lower().split())


def longest(words):
    return max(words, key=len)


print(word_counts("the well, the whole well").most_common(1))
