MESSAGES = {"inferred": "Inferred: {text}", "title": "{kind} ({cause})"}
