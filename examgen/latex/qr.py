"""The smallest QR code: 21 by 21 modules, error correction level Q, and mask pattern 0.

A library takes longer for one code than TeX takes for a page, so this one size is written out
here. The tests read the codes back with an independent reader.
"""

from functools import cache

SIZE = 21
ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:"
_ROW_BITS = 24  # Each row of a PDF image is padded to whole bytes.
_DATA_BYTES = _CHECK_BYTES = 13
_FORMAT = 0b011010101011111  # level Q and mask 0, with their own check bits


def qr_code(text: str) -> int:
    """The modules as the bits of one number, row by row, with 1 for dark. At most 16 characters.

    For texts of one length the code is linear: that of `a XOR b XOR c` is the XOR of their codes.
    """
    bits = f"0010{len(text):09b}"
    for at in range(0, len(text), 2):
        first, *second = map(ALPHABET.index, text[at : at + 2])
        bits += f"{first * 45 + second[0]:011b}" if second else f"{first:06b}"
    bits += "0000"
    bits += "0" * (-len(bits) % 8)
    data = (int(bits, 2).to_bytes(len(bits) // 8) + b"\xec\x11" * _DATA_BYTES)[:_DATA_BYTES]
    remainder, multiples = 0, _multiples_of_generator()
    for byte in data:
        top, rest = divmod(remainder, 256 ** (_CHECK_BYTES - 1))
        remainder = rest << 8 ^ multiples[byte ^ top]
    modules, places = _blank_code()
    for bit, place in zip(f"{int.from_bytes(data):0104b}{remainder:0104b}", places, strict=True):
        if bit == "1":
            modules ^= place
    return modules


def as_hex(modules: int) -> str:
    return f"{modules:0{SIZE * _ROW_BITS // 4}X}"


@cache
def _multiples_of_generator() -> list[int]:
    """Reed and Solomon's generator polynomial, without its leading 1, times each possible byte."""

    def doubled(byte: int) -> int:
        return byte << 1 ^ 0x11D * (byte >> 7)

    def times(first: int, second: int) -> int:
        return second and first * (second & 1) ^ times(doubled(first), second >> 1)

    generator, root = [1], 1
    for _ in range(_CHECK_BYTES):
        pairs = zip([*generator, 0], [0, *generator], strict=True)
        generator, root = [high ^ times(low, root) for high, low in pairs], doubled(root)
    multiples = [0]
    for power in range(8):
        step = int.from_bytes(bytes(times(term, 1 << power) for term in generator[1:]))
        multiples += [multiple ^ step for multiple in multiples]
    return multiples


@cache
def _blank_code() -> tuple[int, list[int]]:
    """The code in which every data bit is 0, and the module that each data bit flips."""
    fixed = {(6, at): at % 2 == 0 for at in range(SIZE)}
    fixed |= {(column, row): dark for (row, column), dark in fixed.items()}
    for top, left in ((3, 3), (3, SIZE - 4), (SIZE - 4, 3)):
        for row in range(max(top - 4, 0), min(top + 5, SIZE)):
            for column in range(max(left - 4, 0), min(left + 5, SIZE)):
                fixed[row, column] = max(abs(row - top), abs(column - left)) in (0, 1, 3)
    down, across = (
        (0, 1, 2, 3, 4, 5, 7, 8, *range(14, SIZE)),
        (*range(20, 12, -1), 7, 5, 4, 3, 2, 1, 0),
    )
    for bit, (row, column) in enumerate(zip(down, across, strict=True)):
        fixed[row, 8] = fixed[8, column] = bool(_FORMAT >> bit & 1)
    fixed[13, 8] = True
    # Data runs up and down through pairs of columns, from the bottom right.
    data = [
        (row, column)
        for pair, right in enumerate((20, 18, 16, 14, 12, 10, 8, 5, 3, 1))
        for row in range(SIZE)[:: 1 if pair % 2 else -1]
        for column in (right, right - 1)
        if (row, column) not in fixed
    ]
    dark = fixed | {(row, column): (row + column) % 2 == 0 for row, column in data}
    bit_of = {(r, c): 1 << (SIZE - r) * _ROW_BITS - 1 - c for r, c in dark}
    return sum(bit_of[module] for module in dark if dark[module]), [bit_of[m] for m in data]
