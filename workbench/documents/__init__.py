"""One model of a document, and its forms: HTML, Markdown, plain text and PDF."""
