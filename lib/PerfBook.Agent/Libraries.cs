using System.Reflection;

namespace PerfBook.Agent;

/// <summary>Finds BenchmarkDotNet for the agent and for the reader's code.</summary>
internal static class Libraries
{
    public static void Register() => AppDomain.CurrentDomain.AssemblyResolve += (_, request) => Resolve(request.Name);

    private static Assembly? Resolve(string fullName)
    {
        var name = new AssemblyName(fullName).Name;
        var library = Path.Combine(AppContext.BaseDirectory, "libraries", name + ".dll");
        if (File.Exists(library))
        {
            return Assembly.LoadFrom(library);
        }

        // BenchmarkDotNet asks for newer framework assemblies than an old runtime has. The old ones serve it.
        var framework = Path.Combine(Path.GetDirectoryName(typeof(object).Assembly.Location), name + ".dll");
        return name != fullName && File.Exists(framework) ? Assembly.Load(new AssemblyName(name)) : null;
    }
}
