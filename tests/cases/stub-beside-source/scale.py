class Weight:
    pass


def weigh():
    return Weight()
