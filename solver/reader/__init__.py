"""From a text to a story: `questions`, `meaning`, `links`, `telling` and `decision`, in order."""
