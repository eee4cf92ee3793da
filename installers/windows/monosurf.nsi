; The installer, for one user and with no administrator. package.sh defines the capitalised names.
Unicode true
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID ${COMPRESSOR}

!include LogicLib.nsh
!include MUI2.nsh
!include TextFunc.nsh
!include WinMessages.nsh
!include WinVer.nsh

!define CURRENT_VERSION "Software\Microsoft\Windows\CurrentVersion"
!define RECORD "${CURRENT_VERSION}\Uninstall\MonoSurf"
; Windows 10 version 1903, the first that gives a program UTF-8 arguments.
!define OLDEST_BUILD 18362

Name MonoSurf
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\MonoSurf"
InstallDirRegKey HKCU "${RECORD}" InstallLocation

!define MUI_ICON "${STAGE}/monosurf.ico"
!define MUI_UNICON "${STAGE}/monosurf.ico"
!define MUI_FINISHPAGE_TEXT "Open a new terminal, and type: monosurf --help"
!define MUI_FINISHPAGE_RUN "$INSTDIR\bin\monosurf-tray.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP \
  "MonoSurf will be removed. Your profiles and logins stay, in $LOCALAPPDATA\Monolex\monosurf."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Removes what monosurf-files.txt lists, and nothing else. A program that is running cannot be deleted, but
; it can be moved aside, and so a profile goes on running through an upgrade.
!macro RemoveInstalledFiles
  FileOpen $0 "$INSTDIR\monosurf-files.txt" r
  ${Do}
    ClearErrors
    FileRead $0 $1
    ${IfThen} ${Errors} ${|} ${ExitDo} ${|}
    ${TrimNewLines} $1 $1
    ${If} ${FileExists} "$INSTDIR\$1\*.*"
      RMDir "$INSTDIR\$1"
    ${Else}
      Delete "$INSTDIR\$1"
      ${If} ${FileExists} "$INSTDIR\$1"
        CreateDirectory "$INSTDIR\replaced"
        GetTempFileName $2 "$INSTDIR\replaced"
        Delete $2
        Rename "$INSTDIR\$1" $2
      ${EndIf}
    ${EndIf}
  ${Loop}
  FileClose $0
  Delete "$INSTDIR\monosurf-files.txt"
  Delete "$INSTDIR\replaced\ns*.tmp"
  RMDir "$INSTDIR\replaced"
!macroend

!macro EditPath verb
  nsExec::Exec '"$INSTDIR\user-path.exe" ${verb} "$INSTDIR\bin"'
  Pop $0
  ${If} $0 != 0
    MessageBox MB_ICONEXCLAMATION "Your PATH could not be changed for $INSTDIR\bin." /SD IDOK
  ${EndIf}
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} ${OLDEST_BUILD}
    MessageBox MB_ICONSTOP "MonoSurf needs Windows 10 version 1903 or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ReadRegStr $0 HKCU "${RECORD}" InstallLocation
  ${If} $0 == $INSTDIR
    !insertmacro RemoveInstalledFiles
  ${EndIf}
  SetOutPath $INSTDIR
  File /r "${STAGE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\MonoSurf.lnk" "$INSTDIR\bin\monosurf-tray.exe" "" "$INSTDIR\monosurf.ico"
  !insertmacro EditPath add

  WriteRegStr HKCU "${RECORD}" DisplayName MonoSurf
  WriteRegStr HKCU "${RECORD}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${RECORD}" DisplayIcon "$INSTDIR\monosurf.ico"
  WriteRegStr HKCU "${RECORD}" Publisher Monolex
  WriteRegStr HKCU "${RECORD}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${RECORD}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${RECORD}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${RECORD}" NoModify 1
  WriteRegDWORD HKCU "${RECORD}" NoRepair 1
SectionEnd

; The data folder stays, and so does the key of its saved logins, under Software\Monolex.
Section Uninstall
  nsExec::Exec '"$INSTDIR\bin\monosurf.exe" bridge uninstall'
  Pop $0
  !insertmacro EditPath remove
  DeleteRegValue HKCU "${CURRENT_VERSION}\Run" MonoSurf
  Delete "$SMPROGRAMS\MonoSurf.lnk"
  !insertmacro RemoveInstalledFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  DeleteRegKey HKCU "${RECORD}"
SectionEnd
