"""Publishers' files: a module per publisher, each recognising its own layout by content."""
