"""Building the web page as a folder of static files, with Python and the engine running in the browser."""
