package clip

// Reseal makes the checksums of an OGG file right again, as a faulty encoder would.
func Reseal(text []byte) {
	for len(text) >= pageHeader && len(text) >= pageHeader+int(text[pageHeader-1]) {
		end := pageHeader + int(text[pageHeader-1])
		for _, size := range text[pageHeader:end] {
			end += int(size)
		}
		if end > len(text) {
			return
		}
		le.PutUint32(text[pageChecksum:], checksum(text[:end]))
		text = text[end:]
	}
}
