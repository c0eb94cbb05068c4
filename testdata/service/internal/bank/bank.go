// Package bank talks to the bank that holds the organisations' money.
package bank

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"example.com/tally/internal/money"
	"example.com/tally/internal/transport"
)

const tolerance = 5 * time.Minute

// Reasons to turn a notice away.
var (
	ErrSignature = errors.New("the signature does not match")
	ErrStale     = errors.New("the notice is too old")
)

// Client holds the service's credentials with the bank.
type Client struct {
	url         string
	key         string
	callbackKey []byte
	http        *http.Client
}

// New returns a client for the API at url.
func New(url, key, callbackKey string) *Client {
	return &Client{url: url, key: key, callbackKey: []byte(callbackKey), http: transport.Partner()}
}

// Transfer sends money from the service's pooled account, and returns its reference.
func (c *Client) Transfer(ctx context.Context, iban string, amount money.Cents) (string, error) {
	reference := rand.Text()
	body, err := json.Marshal(map[string]any{"iban": iban, "amount": amount, "reference": reference})
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url+"/transfers", bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+c.key)
	request.Header.Set("Content-Type", "application/json")
	response, err := c.http.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusCreated {
		return "", fmt.Errorf("the bank answered %d", response.StatusCode)
	}
	return reference, nil
}

// Notice tells us that a customer has paid.
type Notice struct {
	InvoiceID int64       `json:"invoice_id"`
	Amount    money.Cents `json:"amount"`
}

// Verify checks a notice against its Bank-Signature header, which is "SECONDS.HEX".
func (c *Client) Verify(header string, body []byte) error {
	stamp, encoded, found := strings.Cut(header, ".")
	if !found {
		return ErrSignature
	}
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil || time.Since(time.Unix(seconds, 0)).Abs() > tolerance {
		return ErrStale
	}
	signature, err := hex.DecodeString(encoded)
	if err != nil {
		return fmt.Errorf("%v: %w", ErrSignature, err)
	}
	mac := hmac.New(sha256.New, c.callbackKey)
	mac.Write([]byte(stamp + "."))
	mac.Write(body)
	if !hmac.Equal(signature, mac.Sum(nil)) {
		return ErrSignature
	}
	return nil
}
