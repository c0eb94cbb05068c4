package record

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/skillpack/skillpack/skillpack"
)

// ErrDamaged marks a stored file that is of no format, as against a newer one.
var ErrDamaged = errors.New("it is damaged")

// DecodeFile reads a stored JSON file into value, if its format is one that this release knows.
func DecodeFile(data []byte, value any) error {
	data = skillpack.Decode(data)
	var head struct {
		Format int `json:"format"`
	}
	err := json.Unmarshal(data, &head)
	if err == nil {
		if err := skillpack.CheckFormat(head.Format); err != nil {
			return err
		}
		err = json.Unmarshal(data, value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%w at line %d (%w)", ErrDamaged, 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	if err != nil {
		return fmt.Errorf("%w (%w)", ErrDamaged, err)
	}
	return nil
}
