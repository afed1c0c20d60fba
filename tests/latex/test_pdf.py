import signal

import pypdfium2
import pytest

from examgen.latex import pdf


def test_ctrl_c_while_pdfium_writes_is_not_lost(tmp_path, monkeypatch):
    class Interrupted(pdf.io.BytesIO):
        def write(self, data):
            signal.raise_signal(signal.SIGINT)
            return super().write(data)

    with pypdfium2.PdfDocument.new() as blank:
        blank.new_page(100, 100)
        blank.save(tmp_path / "in.pdf")
    monkeypatch.setattr(pdf.io, "BytesIO", Interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt), pdf.PdfWriter() as pdf_writer:
            pdf_writer.write(tmp_path / "out.pdf", [pdf.Extract(tmp_path / "in.pdf", 0, 1)])
    finally:
        signal.signal(signal.SIGINT, before)
    assert not (tmp_path / "out.pdf").exists()
