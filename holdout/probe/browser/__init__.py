"""Browser probes. Playwright is imported only when a plan has a browser step."""
