package sim

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
)

// Hash sums up the whole state. Hashes compare only within one version.
func (w *World) Hash() string {
	sum := fnv.New64a()
	order := binary.LittleEndian
	err := errors.Join(binary.Write(sum, order, w.Totals), binary.Write(sum, order, w.DamageBy),
		binary.Write(sum, order, w.Picked), binary.Write(sum, order, w.Offer), w.Entities.Encode(sum))
	for _, wave := range w.Waves {
		err = errors.Join(err, binary.Write(sum, order, wave.Tally), binary.Write(sum, order, wave.Start), binary.Write(sum, order, wave.sent))
	}
	for _, wait := range w.waits {
		err = errors.Join(err, binary.Write(sum, order, wait.rule.id), binary.Write(sum, order, wait.pause))
	}
	if err != nil {
		panic("sim: the state must be plain data: " + err.Error())
	}
	return fmt.Sprintf("%016x", sum.Sum64())
}
