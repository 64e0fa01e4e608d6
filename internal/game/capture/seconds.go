package capture

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var clockTime = regexp.MustCompile(`^(?:(\d+):)?(\d+(?:[.,]\d*)?)$`)

// ParseSeconds reads a moment as it is typed: "72.5", "72,5", or as the clock shows it, "1:12".
func ParseSeconds(text string) (float64, error) {
	parts := clockTime.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, fmt.Errorf("%q is not a time. Type one such as 72.5 or 1:12", text)
	}
	minutes, _ := strconv.ParseFloat("0"+parts[1], 64) // both are digits
	seconds, _ := strconv.ParseFloat(strings.Replace(parts[2], ",", ".", 1), 64)
	return 60*minutes + seconds, nil
}
