package database

import (
	"database/sql"
	"errors"
)

// Querier is a database or a transaction.
type Querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
	QueryRow(query string, args ...any) *sql.Row
}

// Each scans each row of a query into the destinations, and then calls use.
func Each(q Querier, query string, args, into []any, use func() error) error {
	rows, err := q.Query(query, args...)
	if err != nil {
		return Explain(err)
	}
	for err == nil && rows.Next() {
		if err = rows.Scan(into...); err == nil {
			err = use()
		}
	}
	return Explain(errors.Join(err, rows.Err(), rows.Close()))
}

// All returns the rows of a query. fields says where in a T each column goes.
func All[T any](q Querier, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	var row T
	err = Each(q, query, args, fields(&row), func() error {
		all = append(all, row)
		return nil
	})
	return all, err
}

// Column returns the values of a query with one column.
func Column[T any](q Querier, query string, args ...any) ([]T, error) {
	return All(q, func(value *T) []any { return []any{value} }, query, args...)
}
