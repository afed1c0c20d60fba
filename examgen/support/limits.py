"""Limits on the size of input. They are far above normal use, and larger input is refused."""

VARIANTS = 10_000
QUESTIONS = 500  # in one exam
TEXT_BYTES = 1_000_000  # a question, exam or label file
TABLE_BYTES = 20_000_000  # a roster or a sheet of responses
IMAGE_BYTES = 20_000_000
SCAN_BYTES = 2_000_000_000  # one scanned file
SCAN_SHEETS = 20_000  # in one scanned file
SCAN_PIXELS = 80_000_000  # A3 at 600 dpi has 70 million.
SCAN_SECONDS = 60  # to read one sheet
YAML_DEPTH = 20
YAML_NODES = 20_000  # with aliases expanded
REDRAWS = 2_000  # rejected draws in a row
QUESTION_SECONDS = 10  # to make one instance
TEX_SECONDS = 20  # the longest time that TeX may spend on one question
TEX_OUTPUT_BYTES = 200_000_000  # of messages from one run
WAIT_SECONDS = 600  # for another build in the same folder
