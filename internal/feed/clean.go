package feed

// IsMostlyClean is true of a column past 1 MiB of which under 1% is dirty. Sending it whole is not worth a trial.
func IsMostlyClean(bytes, slots, dirty int) bool { return bytes > 1<<20 && dirty < slots/100 }
