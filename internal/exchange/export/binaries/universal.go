package binaries

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
)

// universal joins Mach-O programs for several processors into one file, as Apple's
// lipo does. No byte of them changes, so each keeps its signature.
func universal(programs [][]byte) ([]byte, error) {
	const alignBits, align = 14, 1 << 14 // a page of Apple silicon
	head, out := []uint32{macho.MagicFat, uint32(len(programs))}, make([]byte, align)
	for _, program := range programs {
		file, err := macho.NewFile(bytes.NewReader(program))
		if err != nil {
			return nil, err
		}
		out = append(out, make([]byte, (align-len(out)%align)%align)...)
		head = append(head, uint32(file.Cpu), file.SubCpu, uint32(len(out)), uint32(len(program)), alignBits)
		out = append(out, program...)
	}
	_, err := binary.Encode(out, binary.BigEndian, head)
	return out, err
}
