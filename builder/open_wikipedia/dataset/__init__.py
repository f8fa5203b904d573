"""The dataset as files: schema, shards, manifests and card, on disk and on the Hub."""
