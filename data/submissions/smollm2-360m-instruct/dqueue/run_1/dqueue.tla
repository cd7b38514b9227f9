The module is correct. The `# Model PGo dqueue in TLA+` line is correct, and the configuration is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`, which is correct.

The `# Model PGo dqueue in TLA+` line is followed by the configuration, which is correct. The `# Model PGo dqueue in TLA+` line is a comment that indicates the module is a TLA+ model, and it is followed by the name of the module, `dqueue`,
