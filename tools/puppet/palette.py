"""Tansy's colours. None is near a keyer's green or blue."""

from tools.heads.piece import linear

COAT = linear((250, 164, 44))
RUSSET = linear((232, 112, 40))
CREAM = linear((255, 232, 190))
ROSE = linear((250, 132, 118))
PLUM = linear((86, 34, 84))
BERRY = linear((190, 48, 104))
VIOLET = linear((122, 72, 178))
INK = linear((42, 18, 36))
THROAT = linear((104, 20, 44))
TONGUE = linear((250, 104, 122))
WHITE = linear((255, 252, 246))
WATER = linear((170, 222, 255))
