export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f6f8; --card: #fff; --ink: #1b2028; --quiet: #5c6675; --line: #dfe3e9;
  --ok: #17753a; --warn: #8f5c00; --error: #c4262e; --info: #667085; --focus: #2760d0;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101318; --card: #191d24; --ink: #e4e8ee; --quiet: #98a2b3; --line: #2d343f;
    --ok: #52c47d; --warn: #e3ae45; --error: #ff7b7b; --info: #98a2b3; --focus: #82aaff;
  }
}
.ok, .fixed, .added { --tone: var(--ok); }
.warn, .waived { --tone: var(--warn); }
.error, .new, .removed { --tone: var(--error); }
.info, .known { --tone: var(--info); }
header, .tag, .ladder li, .added, .removed { --wash: color-mix(in srgb, var(--tone) 11%, var(--card)); }
* { box-sizing: border-box; margin: 0; }
[hidden], .loading [data-item] { display: none !important; }
:focus-visible, label:has(:focus-visible) { outline: 2px solid var(--focus); outline-offset: 1px; }
body { background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; max-width: 1180px; margin: auto; padding: 20px; }
ul, ol { list-style: none; padding: 0; }
a { color: inherit; }
code, pre { font: 12.5px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
h2 { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; font-size: 15px; }
h3 { font-size: 13px; }
.quiet, .none, footer { color: var(--quiet); font-size: 12.5px; }
header, section, .kinds li { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 14px 18px; }
section > h2 { margin-bottom: 10px; }

header { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 16px; }
header { background: var(--wash); border-color: color-mix(in srgb, var(--tone) 35%, var(--card)); }
h1 { color: var(--tone); font-size: 32px; line-height: 1.2; }
.subject { color: var(--quiet); }
.partial { margin-top: 4px; font-weight: 600; }
dl { display: flex; flex-wrap: wrap; gap: 8px; text-align: center; }
dl div { min-width: 84px; padding: 8px; border-radius: 8px; background: var(--card); }
dd { font-size: 24px; font-weight: 700; line-height: 1.2; }
dt { color: var(--quiet); }
.error > dd, .warn > dd, .fixed > dd { color: var(--tone); }

.mark { display: inline-grid; place-items: center; flex: none; width: 18px; height: 18px; border-radius: 50%; }
.mark { background: var(--tone); color: var(--card); font-size: 11px; font-weight: 700; line-height: 1; }
.tag { padding: 1px 8px; border-radius: 10px; background: var(--wash); color: var(--tone); font-size: 12px; font-weight: 600; text-align: center; }
.total { display: inline-flex; align-items: center; gap: 4px; margin-left: 6px; font-size: 13px; font-weight: 400; }

.kinds { display: grid; grid-template-columns: repeat(auto-fit, minmax(205px, 1fr)); gap: 14px; }
.kinds .unused { background: none; border-style: dashed; color: var(--quiet); }
.kinds p { font-size: 13px; }
.kinds .quiet { font-size: 12px; }
.bar { display: flex; gap: 2px; height: 6px; margin: 8px 0; }
.bar i { min-width: 6px; border-radius: 3px; background: var(--tone); }

.ladder { display: flex; gap: 6px; }
.ladder li { flex: 1; padding: 8px 10px; border-top: 3px solid var(--tone); background: var(--wash); font-size: 12.5px; }
.ladder li { margin-top: calc(var(--below-top) * 12px); }
.ladder small { margin-left: 6px; font-weight: 400; }
.ladder .quiet { font-size: 11.5px; }
.ladder .mark { float: right; }
.ladder .beyond .mark { opacity: 0.55; }
.ladder .beyond { border: 1px dashed var(--line); border-top: 3px dashed var(--line); background: none; color: var(--quiet); }

.filters, [role=radiogroup] { display: flex; flex-wrap: wrap; gap: 6px; }
.filters { margin-bottom: 10px; }
.filters select { max-width: min(100%, 240px); }
.filters select:first-of-type, h2 input { margin-left: auto; }
label, select, button, [type=search] { padding: 4px 11px; border: 1px solid var(--line); border-radius: 7px; }
label, select, button, [type=search] { background: var(--card); color: inherit; font: 13px/1.45 system-ui, sans-serif; }
label, button, summary { cursor: pointer; }
label { position: relative; }
label input { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; cursor: pointer; }
label:has(:checked) { border-color: var(--ink); background: var(--ink); color: var(--card); }
.more, .none { margin-top: 10px; }

.findings li { display: grid; grid-template-columns: 72px minmax(0, 1fr) fit-content(25%); align-items: baseline; gap: 12px; }
.findings li { padding: 8px 0; border-top: 1px solid var(--line); }
.place { margin-right: 6px; font-weight: 600; }
.place, .message, td { white-space: pre-wrap; unicode-bidi: isolate; }
.advice code { color: var(--ink); font-size: 12px; }
.advice { color: var(--quiet); font-size: 13px; white-space: pre-wrap; }
#findings > .advice { margin: 8px 0; }
.advice::before { content: '→ '; }
.findings details { margin: 6px 0; border: 1px solid var(--line); border-radius: 7px; overflow: hidden; }
.findings summary { padding: 3px 10px; background: var(--page); color: var(--quiet); font-size: 12px; }
summary span { margin-right: 6px; color: var(--tone); }
pre { max-height: 26em; overflow: auto; }
pre span { display: block; min-height: 1.5em; padding: 0 10px; white-space: pre-wrap; }
pre .added, pre .removed { background: var(--wash); color: var(--tone); }

.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 13px; }
th { color: var(--quiet); font-size: 12px; text-align: left; white-space: nowrap; }
th, td { padding: 5px 14px 5px 0; vertical-align: top; overflow-wrap: break-word; }
td:first-child { width: 28px; padding-right: 10px; }
tbody tr { border-top: 1px solid var(--line); }

@media (max-width: 760px) {
  main { padding: 10px; }
  .ladder { flex-direction: column; }
  .ladder li { margin-top: 0; }
  .findings li { grid-template-columns: minmax(0, 1fr); gap: 2px; }
  .findings .tag { justify-self: start; }
}
`;
