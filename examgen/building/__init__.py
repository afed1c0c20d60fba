"""The build: from an exam file to a folder of PDFs and tables."""
