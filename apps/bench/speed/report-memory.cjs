const { appendFileSync } = process.getBuiltinModule('node:fs');

process.on('exit', () => appendFileSync(process.env.BENCH_MEMORY_LOG, `${process.resourceUsage().maxRSS}\n`));
