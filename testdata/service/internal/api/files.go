package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"

	"example.com/tally/internal/store"
)

const binaryType = "application/octet-stream"

func sendFile(w http.ResponseWriter, contentType string, content []byte) error {
	w.Header().Set("Content-Type", contentType)
	_, err := w.Write(content)
	return err
}

func (s *Server) listAttachments(w http.ResponseWriter, r *http.Request) error {
	invoice, err := s.db.Invoice(r.Context(), pathID(r, "id"))
	if err != nil {
		return err
	}
	return send(w, http.StatusOK, page(r, s.db.Attachments(r.Context(), invoice.ID)))
}

func (s *Server) showAttachment(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.db.Invoice(r.Context(), pathID(r, "id")); err != nil {
		return err
	}
	attachment, err := s.db.Attachment(r.Context(), pathID(r, "attachment"))
	if err != nil {
		return err
	}
	content, err := s.disk.Blob(attachment.Blob)
	if err != nil {
		return err
	}
	return sendFile(w, attachment.ContentType, content)
}

func (s *Server) createAttachment(w http.ResponseWriter, r *http.Request) error {
	content, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	blob, err := s.disk.PutBlob(content)
	if err != nil {
		return err
	}
	attachment, err := s.db.AddAttachment(r.Context(), store.Attachment{
		InvoiceID:   pathID(r, "id"),
		Name:        r.URL.Query().Get("name"),
		ContentType: cmp.Or(r.Header.Get("Content-Type"), binaryType),
		Blob:        blob,
	})
	if err != nil {
		return errors.Join(err, s.disk.RemoveBlob(blob))
	}
	return send(w, http.StatusOK, attachment)
}

func (s *Server) listDocuments(w http.ResponseWriter, r *http.Request) error {
	names, err := s.disk.Documents(caller(r).OrgID)
	return reply(w, names, err)
}

func (s *Server) showDocument(w http.ResponseWriter, r *http.Request) error {
	content, err := s.disk.Document(caller(r).OrgID, r.PathValue("name"))
	if err != nil {
		return err
	}
	return sendFile(w, binaryType, content)
}

func (s *Server) putDocument(w http.ResponseWriter, r *http.Request) error {
	content, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	return done(w, s.disk.PutDocument(caller(r).OrgID, r.PathValue("name"), content))
}
