"""HotSpot's vocabulary: flags, releases, causes and generation sizing."""
