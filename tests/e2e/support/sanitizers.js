import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { repoRoot } from './paths.js';

const REPORT = 'sanitizer-report';
const suppressions = (name) => `suppressions=${path.join(repoRoot, 'tests/sanitizers', name)}`;

/** Makes every sanitized program, a keeper too, leave what it finds in `folder`. */
export function sanitizerEnv(folder) {
  const log = `log_path=${path.join(folder, REPORT)}`;
  const extra = process.env.ASAN_OPTIONS ?? '';
  return {
    // UBSan prints to stderr, and its abort then leaves a report.
    ASAN_OPTIONS: `${log}:handle_abort=1:detect_stack_use_after_return=1:${extra}`,
    UBSAN_OPTIONS: `${log}:abort_on_error=1:print_stacktrace=1`,
    LSAN_OPTIONS: `${suppressions('leaks.txt')}:print_suppressions=0`,
    TSAN_OPTIONS: `${log}:${suppressions('races.txt')}`,
    G_SLICE: 'always-malloc',
  };
}

export function assertNoSanitizerReport(folder) {
  const reports = readdirSync(folder)
    .filter((name) => name.startsWith(REPORT))
    .map((name) => readFileSync(path.join(folder, name), 'utf8'))
    .filter((report) => /(ERROR|WARNING): \w+Sanitizer|runtime error/.test(report));
  assert.ok(reports.length === 0, reports.join('\n').slice(0, 6000));
}
