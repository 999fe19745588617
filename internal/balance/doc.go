// Package balance is a study of unit types at equal cost: which armies meet, what came of it, and that as text, a CSV and a page.
// It fights no battle. The command hands a [Study] to the scenario's [Planner], which fills it in as a batch.
package balance
