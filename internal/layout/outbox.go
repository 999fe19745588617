package layout

// OutboxHead is the words before an outbox's records. The first is their count.
const OutboxHead = 4

// SmallOutbox is the most words that are copied to the host whole, which costs less than finding the used ones.
const SmallOutbox = 1024

// IsOutboxOnDevice reports whether passes write an outbox in the device's own memory. That takes a copy
// to the host, so it must be small or have records, whose count says how much to copy.
func IsOutboxOnDevice(words, recordWords int) bool { return words <= SmallOutbox || recordWords > 0 }
