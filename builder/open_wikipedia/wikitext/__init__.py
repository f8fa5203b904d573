"""One page's markup to text or Markdown. Nothing here touches files or the network."""
