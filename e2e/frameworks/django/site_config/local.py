from .base import *

DEBUG = True
BANNER = "local"
