package configs

// DecodeText is [ReadText] for a file that is already in memory.
func DecodeText(file string, data []byte) (string, error) { return decode(file, data) }
