#!/usr/bin/env node
const COMMAND_LINE = './cli.js';

void import(COMMAND_LINE);
