MESSAGES = {
    "theme": "Switch between light and dark",
    "footer": "Written by gcwhy. This page is one file and makes no network request.",
    "critical": "Critical",
    "warning": "Warning",
    "info": "Note",
    "healthy": "Healthy",
    "space.eden": "Eden",
    "space.from": "From",
    "space.to": "To",
    "space.old": "Old",
    "space.heap": "Heap",
    "fleet": "{count:count} {count:plural|JVM|JVMs}",
    "after_collections": "Heap after collections",
    "tuning": "Better flags",
    "paste": "Add after the current flags",
    "trade_off": "Total pause against heap size",
    "about_trade_off": (
        "Each grey dot is a set of flags that was replayed; far worse ones are left out. A line shows a prediction's "
        "range."
    ),
    "new": "New",
    "remaining": "Still there",
    "fixed": "Gone",
}
