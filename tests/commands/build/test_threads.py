from concurrent.futures import ThreadPoolExecutor

import examgen
from support import pdf_pages, write


def test_several_threads_can_build_at_once(here):
    def build(number):
        text = f"seed: {number}\nvariants: 12\nquestions: [cnn/param-count, networks/forward-pass]"
        return examgen.build(write(here / f"exam{number}.yaml", text))

    with ThreadPoolExecutor(4) as threads:
        builds = list(threads.map(build, range(4)))
    for built in builds:
        assert len(pdf_pages(here / built.folder / "print.pdf")) == 12 * built.pages
