"""Papers and keys as PDFs: page styles, pagination and runs of TeX."""
