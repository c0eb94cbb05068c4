package decode

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/skillpack/skillpack/skillpack"
)

// A Damage says that a stored file is of no format, as against a newer one.
type Damage struct {
	Line  int // 0 if the JSON is well formed
	Cause error
}

func (d *Damage) Error() string {
	if d.Line > 0 {
		return fmt.Sprintf("it is damaged at line %d (%v)", d.Line, d.Cause)
	}
	return fmt.Sprintf("it is damaged (%v)", d.Cause)
}

// StoredJSON reads a file that skillpack wrote into value, however an editor has saved it since. The format
// number is checked first, because a newer format may have other types. Any other error is a *Damage.
func StoredJSON(data []byte, value any) error {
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
		return &Damage{1 + bytes.Count(data[:syntax.Offset], []byte("\n")), err}
	} else if err != nil {
		return &Damage{Cause: err}
	}
	return nil
}
