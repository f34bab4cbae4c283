import type { SeccompProfile, SecurityContext } from 'kubernetes-types/core/v1.js';
import { type FieldError, invalid, required } from './field-error.ts';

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

export function seccompErrors(profile: SeccompProfile | undefined, path: string): FieldError[] {
  const at = `${path}.seccompProfile.localhostProfile`;
  const hasFile = typeof profile?.localhostProfile === 'string';
  if (profile?.type === 'Localhost') return hasFile ? [] : [required(at, 'must be set when seccomp type is Localhost')];
  return hasFile ? [invalid(at, profileAsGo(profile), 'can only be set when seccomp type is Localhost')] : [];
}

function profileAsGo(profile: { type: string; localhostProfile?: string } | undefined) {
  return profile ? { Type: profile.type, LocalhostProfile: profile.localhostProfile ?? null } : null;
}

/** The server prints its internal struct, which has every field and no JSON names. */
function asGo(context: SecurityContext) {
  const { capabilities, seLinuxOptions: seLinux, windowsOptions: windows } = context;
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
    SeccompProfile: profileAsGo(context.seccompProfile),
    AppArmorProfile: profileAsGo(context.appArmorProfile),
  };
}
