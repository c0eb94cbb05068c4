// Package money holds amounts, all in euro cents.
package money

import (
	"fmt"
	"strconv"
)

// Cents is a total or a balance.
type Cents int64

func (c Cents) String() string {
	sign := ""
	if c < 0 {
		sign, c = "-", -c
	}
	return fmt.Sprintf("%s%d.%02d", sign, c/100, c%100)
}

// Less returns c with a percentage taken off.
func (c Cents) Less(percent int) Cents {
	return c - c*Cents(min(percent, 100))/100
}

// Amount is a sum that a person enters.
type Amount int64

// UnmarshalJSON implements json.Unmarshaler.
func (a *Amount) UnmarshalJSON(data []byte) error {
	n, err := parse(data, 100_000_000)
	*a = Amount(n)
	return err
}

// Quantity is a number of units.
type Quantity int64

// UnmarshalJSON implements json.Unmarshaler.
func (q *Quantity) UnmarshalJSON(data []byte) error {
	n, err := parse(data, 10_000)
	*q = Quantity(n)
	return err
}

func parse(data []byte, most int64) (int64, error) {
	n, err := strconv.ParseInt(string(data), 10, 64)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("want a whole number from 1 to %d", most)
	}
	return n, nil
}
