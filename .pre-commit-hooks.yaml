- id: groundo
  name: groundo correct
  description: Fail on sure errors of spelling and grammar in Markdown.
  entry: groundo correct --check
  language: python
  types: [markdown]
  require_serial: true
- id: groundo-write
  name: groundo correct --write
  description: Make the sure edits in Markdown.
  entry: groundo correct --write
  language: python
  types: [markdown]
  require_serial: true
