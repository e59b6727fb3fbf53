import { createContext, useContext } from 'react';

/** In English and in Chinese, the two languages of DSH's page. */
const PHRASES = {
  mode: ['Approval mode', '审批模式'],
  'mode.off': ['Off', '关闭'],
  'mode.review': ['Review', '审查'],
  'mode.auto': ['Auto', '自动'],
  'mode.raise': [
    'To raise it, run: stalegreen approve mode {mode}',
    '如需提高，请运行：stalegreen approve mode {mode}',
  ],
  'mode.lowered': ['Lowered until DSH restarts.', '已调低，DSH 重启后恢复。'],
  'effect.off': [
    'Approvals are off. To turn them on, run: stalegreen approve mode review',
    '审批已关闭。如需开启，请运行：stalegreen approve mode review',
  ],
  'effect.paused': [
    'Every request goes to you. Dangerous commands are still denied.',
    '所有请求都交由你决定，危险命令仍会被拒绝。',
  ],
  'effect.review': [
    'Reading is approved and danger denied. The rest goes to your rules, the reviewer, then you.',
    '只读操作自动批准，危险命令直接拒绝，其余依次交给规则、模型审查和你。',
  ],
  'effect.auto': [
    'Danger is denied. The rest is approved, unless it is on the denylist.',
    '危险命令直接拒绝，其余自动批准，黑名单中的除外。',
  ],
  otherPreset: [
    'In this conversation requests go to you, since its preset is not Auto Approve.',
    '此会话的权限预设不是“自动审批”，请求将交由你决定。',
  ],
  leavesSandbox: ['outside the sandbox', '沙箱外'],
  isConfined: ['no escalation', '不含提权'],
  lastDay: ['in the last 24 hours', '最近 24 小时'],
  ago: ['{age} ago', '{age} 前'],
  timeline: ['Timeline', '时间线'],
  'timeline.empty': ['No decisions.', '暂无记录。'],
  'timeline.hint': [
    'To make a rule of one: stalegreen approve promote|demote <id>',
    '转为规则：stalegreen approve promote|demote <id>',
  ],
  filter: ['Filter', '筛选'],
  'filter.all': ['All', '全部'],
  'decision.allow': ['Approved', '已批准'],
  'decision.ask': ['Asked', '已询问'],
  'decision.deny': ['Denied', '已拒绝'],
  'by.danger': ['Dangerous', '危险'],
  'by.denylist': ['Denylist', '黑名单'],
  'by.settings': ['Settings', '设置'],
  'by.agent': ['Agent', '代理'],
  'by.unclear': ['Unclear', '无法判断'],
  'by.read-only': ['Read-only', '只读'],
  'by.allowlist': ['Allowlist', '白名单'],
  'by.mode': ['Mode', '模式'],
  'by.reviewer': ['Reviewer', '模型审查'],
  'by.fault': ['Fault', '故障'],
  'person.approved': ['You approved it.', '你已批准。'],
  'person.refused': ['You refused it.', '你已拒绝。'],
  tokens: ['{input} + {output} tokens', '{input} + {output} token'],
  learned: ['learned {rule}', '已学到规则 {rule}'],
  suggestion: [
    'To allow “{prefix}”: stalegreen approve accept {id}',
    '如需允许“{prefix}”：stalegreen approve accept {id}',
  ],
  receipts: ['Receipts', '检查凭据'],
  'receipts.empty': ['No checks have run in this work tree.', '此工作区尚未运行检查。'],
  'receipts.hint': ['For a run’s output: stalegreen receipts <id> --log', '查看输出：stalegreen receipts <id> --log'],
  'run.fresh': ['Fresh', '有效'],
  'run.stale': ['Stale', '已过期'],
  'run.failed': ['Failed', '失败'],
  'run.unknown': ['Unknown', '未知'],
  changed: ['Changed since: {files}', '此后有改动：{files}'],
  rules: ['Rules', '规则'],
  'rules.empty': ['No rules.', '暂无规则。'],
  'rules.hint': [
    'To change them: stalegreen approve allow|deny|remove',
    '修改规则：stalegreen approve allow|deny|remove',
  ],
  'list.allow': ['Allow', '允许'],
  'list.deny': ['Deny', '拒绝'],
  'kind.signature': ['exact', '完全匹配'],
  'kind.prefix': ['prefix', '命令前缀'],
  'kind.path': ['path', '路径'],
  'scope.project': ['this project', '本项目'],
  'scope.global': ['every project', '所有项目'],
  'source.command': ['added by you', '手动添加'],
  'source.timeline': ['from the timeline', '来自时间线'],
  'source.suggestion': ['suggested', '来自建议'],
  'source.learned': ['learned', '自动学习'],
} as const;

export type Translate = (key: keyof typeof PHRASES, values?: Record<string, string | number>) => string;

export const DICTIONARIES = { en: dictionary(0), zh: dictionary(1) };

export const Words = createContext<Translate>((key) => key);

export function useWords(): Translate {
  return useContext(Words);
}

function dictionary(language: 0 | 1): Record<string, string> {
  return Object.fromEntries(Object.entries(PHRASES).map(([key, phrases]) => [key, phrases[language]]));
}
