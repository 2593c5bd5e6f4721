using System.Collections.Concurrent;
using Microsoft.Playwright;

namespace PerfBook.Tests.Support;

/// <summary>The system's Chromium, as a class fixture. Tests that use it are <c>[SkippableFact]</c>s.</summary>
public sealed class Browser : IAsyncLifetime
{
    private IPlaywright _playwright;
    private IBrowser _chromium;

    /// <param name="address">A file's path, or a URL on this machine.</param>
    /// <param name="options">The screen's size, the colour scheme, whether script runs.</param>
    public async Task<Tab> OpenAsync(string address, BrowserNewContextOptions options = null)
    {
        var program = Needs.Program("chromium", "sudo apt-get install chromium");
        _playwright ??= await Playwright.CreateAsync();
        _chromium ??= await _playwright.Chromium.LaunchAsync(new() { ExecutablePath = program });
        var context = await _chromium.NewContextAsync(options);
        context.SetDefaultTimeout(120_000);
        var tab = new Tab(await context.NewPageAsync());
        await context.RouteAsync(url => !new Uri(url).IsLoopback, route =>
        {
            tab.Problems.Enqueue($"Outside request: {route.Request.Url}");
            return route.AbortAsync();
        });
        await tab.Page.GotoAsync(new Uri(address).AbsoluteUri);
        return tab;
    }

    public Task InitializeAsync() => Task.CompletedTask;

    public async Task DisposeAsync()
    {
        await (_chromium?.CloseAsync() ?? Task.CompletedTask);
        _playwright?.Dispose();
    }
}

/// <summary>An open page, and what has gone wrong in it.</summary>
public sealed class Tab : IAsyncDisposable
{
    public Tab(IPage page)
    {
        Page = page;
        page.PageError += (_, error) => Problems.Enqueue($"Script error in {page.Url}: {error}");
        page.Console += (_, message) =>
        {
            if (message.Type == "error")
            {
                Problems.Enqueue($"Console error in {page.Url}: {message.Text} ({message.Location})");
            }
        };
    }

    public IPage Page { get; }

    /// <summary>Script errors, console errors, and requests to other machines, which are refused.</summary>
    public ConcurrentQueue<string> Problems { get; } = new();

    public async ValueTask DisposeAsync() => await Page.Context.CloseAsync();
}
