import type { SecurityContext } from 'kubernetes-types/core/v1.js';
import { type FieldError, invalid } from './field-error.ts';

/** Forbidding privilege escalation contradicts the settings that grant it. */
export function securityContextErrors(context: SecurityContext | undefined, path: string): FieldError[] {
  if (context?.allowPrivilegeEscalation !== false) return [];
  const contradictions = [
    context.privileged && '`privileged` to true',
    context.capabilities?.add?.includes('CAP_SYS_ADMIN') && '`capabilities.Add` CAP_SYS_ADMIN',
  ];
  return contradictions
    .filter(Boolean)
    .map((other) => invalid(path, asGo(context), `cannot set \`allowPrivilegeEscalation\` to false and ${other}`));
}

/** The server prints its internal struct, which has every field and no JSON names. */
function asGo(context: SecurityContext) {
  const { capabilities, seLinuxOptions: seLinux, windowsOptions: windows } = context;
  const profile = (given?: { type: string; localhostProfile?: string }) =>
    given ? { Type: given.type, LocalhostProfile: given.localhostProfile ?? null } : null;
  return {
    Capabilities: capabilities ? { Add: capabilities.add ?? null, Drop: capabilities.drop ?? null } : null,
    Privileged: context.privileged ?? null,
    SELinuxOptions: seLinux
      ? { User: seLinux.user ?? '', Role: seLinux.role ?? '', Type: seLinux.type ?? '', Level: seLinux.level ?? '' }
      : null,
    WindowsOptions: windows
      ? {
          GMSACredentialSpecName: windows.gmsaCredentialSpecName ?? null,
          GMSACredentialSpec: windows.gmsaCredentialSpec ?? null,
          RunAsUserName: windows.runAsUserName ?? null,
          HostProcess: windows.hostProcess ?? null,
        }
      : null,
    RunAsUser: context.runAsUser ?? null,
    RunAsGroup: context.runAsGroup ?? null,
    RunAsNonRoot: context.runAsNonRoot ?? null,
    ReadOnlyRootFilesystem: context.readOnlyRootFilesystem ?? null,
    AllowPrivilegeEscalation: context.allowPrivilegeEscalation,
    ProcMount: context.procMount ?? null,
    SeccompProfile: profile(context.seccompProfile),
    AppArmorProfile: profile(context.appArmorProfile),
  };
}
